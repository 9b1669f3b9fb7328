"""Sentences as people type, speak and paste them get their headword."""

import html.entities
import re
import unicodedata

import pytest
from spacy.tokens import Doc

from dizgebert_spacy._turkish.sentences import split_sentences
from dizgebert_spacy._turkish.spelling import to_ascii, upper

TYPED = {
    "polite imperative": """
        Lütfen biraz acele edin. = acele etmek
        Kapıdaki uyarıya kulak veriniz. = kulak vermek
        Hiç merak etmeyin. = merak etmek
        Gürültü için kusura bakmayınız. = kusura bakmamak
        Bir an önce yola koyulun. = yola koyulmak""",
    "compound verb": """
        Çocuk birden gözden kayboluverdi. = gözden kaybolmak
        Şunu da kabul ediverin. = kabul etmek
        Bana haber veriversene. = haber vermek
        Yıllardır devam edegelen bir kavga bu. = devam etmek
        Sen karar veredur. = karar vermek""",
    "spoken future": """
        Ben de tercih edicem. = tercih etmek
        Yakında yola çıkıcaz. = yola çıkmak
        Buna izin vermiycem. = izin vermek
        Ona ayak uydurcan. = ayak uydurmak
        Seni rahatsız etmicez. = rahatsız etmek
        Ne zaman karar vereceksin, haber vercek misin? = haber vermek
        Akşam kafa dinlicem. = kafa dinlemek
        Buna da el koyucaklar. = el koymak
        Siz de pişman olucaksınız. = pişman olmak
        Bunu göze alacam. = göze almak
        Birazdan kafayı yiycem. = kafayı yemek
        Bu gidişle kafayı yicem. = kafayı yemek
        Kardeşinden özür diliceksin. = özür dilemek
        Sana destek olcaz. = destek olmak""",
    "spoken present": """
        Hep seni merak ediyom. = merak etmek
        Bize kulak asmıyolar. = kulak asmamak
        Boşuna kafa yoruyoz. = kafa yormak
        Niye naz yapıyon? = naz yapmak
        Ondan nefret ediyodum. = nefret etmek
        Çok canım sıkılıo. = canı sıkılmak
        Herkese tavsiye ediorum. = tavsiye etmek
        Resmen dalga geciyosunuz. = dalga geçmek
        Hemen bi göz atıyım. = göz atmak""",
    "dropped ğ": """
        Bunu fark ettiini sanmam. = fark etmek
        Yardım edeceim dedi. = yardım etmek
        Babası da boyun eemiş. = boyun eğmek
        Adamın aazı açık kaldı. = ağzı açık kalmak
        Kulaına küpe olsun. = kulağına küpe olmak
        Göz yumduumuz yetti. = göz yummak
        Bu da kulaama küpe oldu. = kulağına küpe olmak
        Ayaanı denk al. = ayağını denk almak
        Ayaını denk al. = ayağını denk almak
        Ona karar verdigini söyle. = karar vermek""",
    "joined mi, de, ki": """
        Bana yardım edermisiniz? = yardım etmek
        Sonunda karar verdinizmi? = karar vermek
        Hiç fark ettinmi? = fark etmek
        Hoşuna gittimi? = hoşuna gitmek
        Beni merak ediyormusun? = merak etmek
        Öyle canım sıkıldıki anlatamam. = canı sıkılmak
        O kadar dalga geçtilerki küstü. = dalga geçmek
        Göz yumsada olmaz. = göz yummak
        Kabul edipte vazgeçti. = kabul etmek
        Bu hoşumada gitti. = hoşuna gitmek
        Sözünüde tuttu. = sözünü tutmak
        Dalgamı geçiyorsun? = dalga geçmek
        Kabul ediyomusun? = kabul etmek
        Ben demedimki, söz vermedimki. = söz vermek""",
    "written as one word": """
        Bunu çoktan haketti. = hak etmek
        Herkese teşekkürederim. = teşekkür etmek
        Boşver gitsin. = boş vermek
        Listede o da yeralıyor. = yer almak
        Kazaya yolaçtı. = yol açmak
        Farkettin mi? = fark etmek
        Bunu gözardı edemeyiz. = göz ardı etmek
        Sonunda yüzyüze geldik. = yüz yüze gelmek
        Gözgöze geldik. = göz göze gelmek
        Hepsini yoketmişler. = yok etmek
        Sana sözveriyorum. = söz vermek
        Bize yardımetti. = yardım etmek
        Bunu farkedicek. = fark etmek
        Buna gözyumdular. = göz yummak
        Kimbilir nereye koydum. = kim bilir
        Çok sıradışı bir adamdı. = sıra dışı
        Zam sözkonusu değil. = söz konusu
        Hayalkırıklığına uğradım. = hayal kırıklığına uğramak""",
    "stretched letters": """
        Çoook hoşuma gittiiii. = hoşuna gitmek
        Tebrikkk ederimmm. = tebrik etmek
        Dikkaaaat et. = dikkat etmek
        NEFRET EDİYORUUUUM! = nefret etmek
        Canııım sıkılıyooo. = canı sıkılmak
        Ödüm koptuu. = ödü kopmak
        tesekkuuur ederim = teşekkür etmek
        Şimdi farkettimmm. = fark etmek
        Kafayı yedimmmm. = kafayı yemek""",
    "hyphenated pair": """
        Salonda göz-göze geldiler. = göz göze gelmek
        Evi alt-üst ettiler. = alt üst etmek
        Bize kol–kanat gerer. = kol kanat germek
        Tepeden-tırnağa ıslandık. = tepeden tırnağa""",
    "pause or ordinal": """
        Ben de… göz… yumdum. = göz yummak
        Sana... Söz... Veriyorum. = söz vermek
        Ona kulak . . . verdim. = kulak vermek
        Kararı 12. Daire verdi. = karar vermek
        İmzayı II. Mahmut attı. = imza atmak
        Golü 90.dakikada attı. = gol atmak""",
    "shared verb": """
        Şartları kabul ve beyan ederim. = kabul etmek
        Ne yardım ne teşekkür etti. = yardım etmek
        Onu tebrik, takdir, teşvik ve ayrıca davet ettik. = tebrik etmek
        Bize ya destek ya da engel olacak. = destek olmak""",
    "right entry": """
        Bunlar ortaya çıkarsa yandık. = ortaya çıkmak
        Her şey er geç ortaya çıkar. = ortaya çıkmak
        Polis gerçeği ortaya çıkarsa iyi olur. = ortaya çıkarmak
        Babam notları görürse çileden çıkar. = çileden çıkmak
        Vagon yine balık istifiymiş. = balık istifi
        En zor adımını yarın atacak. = adım atmak
        Durumun farkında değiliz. = farkında olmak
        Araca el konuldu. = el koymak""",
}

# Each sentence is spoilt in every way, at the word in braces where a way needs one.
CLEAN = [
    ("Müdür bu işe yıllarca {göz} yummuş.", "göz yummak"),
    ("Şirket kışın {iflas} etmişti.", "iflas etmek"),
    ("Çocuğun ağzı {kulaklarına} vardı.", "ağzı kulaklarına varmak"),
    ("İki kardeş sonunda yola {çıktı}.", "yola çıkmak"),
    ("Komşumuz yine {başını} belaya soktu.", "başını belaya sokmak"),
    ("Öğretmen konuyu gözden {geçirdi} ve gitti.", "gözden geçirmek"),
]


def misread(codec, source="utf-8"):
    return lambda text: "".join(
        bytes([byte]).decode(codec, "ignore") or chr(byte) for byte in text.encode(source)
    )


def each_letter(spoil):
    return lambda text: "".join(x if x.isascii() else spoil(x) for x in text)


def detached(template):
    accents = {"\u0308": "¨", "\u0327": "¸", "\u0306": "˘", "\u0307": "˙"}

    def spoil(letter):
        base, *mark = unicodedata.normalize("NFD", letter)
        return template.format(base, accents[mark[0]]) if mark else letter

    return each_letter(spoil)


def named_entity(letter):
    return f"&{html.entities.codepoint2name.get(ord(letter), f'#{ord(letter)}')};"


WHOLE = {
    **{f"UTF-8 as {x}": misread(x) for x in ("cp1252", "cp1254", "latin-1", "cp1250", "mac-roman")},
    "UTF-8 twice": lambda text: misread("cp1252")(misread("cp1252")(text)),
    "1254 as Latin-1": misread("latin-1", "cp1254"),
    "1254 as 1250": misread("cp1250", "cp1254"),
    "1254 as UTF-8": each_letter(lambda _: "\ufffd"),
    "named entities": each_letter(named_entity),
    "hex entities": each_letter(lambda x: f"&#x{ord(x):X};"),
    "escaped twice": each_letter(lambda x: f"&amp;#{ord(x)};"),
    "nbsp": lambda text: text.replace(" ", "&nbsp;"),
    "comma below": lambda text: text.replace("ş", "ș").replace("Ş", "Ș"),
    "ligatures": lambda text: text.replace("fl", "ﬂ").replace("fi", "ﬁ"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "accent before": detached("{1}{0}"),
    "accent after": detached("{0}{1}"),
    "accent and space": detached("{1} {0}"),
    "plain keyboard": to_ascii,
    "plain capitals": lambda text: to_ascii(text).upper(),
    "capitals": upper,
    "title case": lambda text: " ".join(upper(x[0]) + x[1:] for x in text.split()),
    "zero-width spaces": lambda text: text.replace(" ", "\u200b"),
    "no space after": lambda text: text + "sonra gitti",
    "no spaces around": lambda text: f"Evet,{text[:-1]}!Kimse(bunu)bilmez",
    "subtitle": lambda text: "{\\an8}{\\i1}" + text.replace(" ", "\\N", 4) + "{\\i0}",
    "footnote at the end": lambda text: text + "12 Sonra geldi.",
}
AT_WORD = [
    *("{}¹", "{}²³", "{}[4]", "{} [4, 5]", "{}[a]", "{}[^1]", "{}<sup>7</sup>", "{}(2)", "{}*"),
    *("{}†", "<i>{}</i>", "<B><u>{}</u></B>", '<font color="#ff0000">{}</font>', "{}<br/>"),
    *('<a href="https://example.com/a?b=c">{}</a>', "<span class=x>{}</span>", "<c.red>{}</c>"),
    *("&lt;b&gt;{}&lt;/b&gt;", "[b]{}[/b]", "**{}**", "*{}*", "_{}_", "__{}__", "~~{}~~", "`{}`"),
    *("***{}***", "[{}](https://example.com/x)", "[[{}]]", "''{}''", "’’{}’’", "``{}''"),
]
INSIDE_WORD = [
    "-\n",
    "-\r\n",
    "- \n  ",
    "\xad",
    "\xad\n",
    "&shy;",
    "¬\n",
    "\u200b",
    "<wbr>",
    "-<br>",
]


def spoilt():
    for kind, table in TYPED.items():
        for row in table.strip().splitlines():
            yield kind, *row.strip().split(" = ")
    for template, headword in CLEAN:
        before, word, after = re.split("[{}]", template)
        for kind, spoil in WHOLE.items():
            yield kind, spoil(before + word + after), headword
        for marks in AT_WORD:
            yield "marks", before + marks.format(word) + after, headword
        for inside in INSIDE_WORD:
            yield "broken word", before + word[:2] + inside + word[2:] + after, headword


KINDS = {}
for kind, *row in spoilt():
    KINDS.setdefault(kind, []).append(row)


@pytest.mark.parametrize("kind", KINDS)
def test_with_the_stock_tokenizer(nlp, headwords, kind):
    assert [row for row in KINDS[kind] if row[1] not in headwords(nlp(row[0]))] == []


@pytest.mark.parametrize("kind", KINDS)
def test_with_text_split_at_spaces(nlp, headwords, kind):
    def split(text):
        return Doc(nlp.vocab, words=[word or " " for word in text.split(" ")])

    assert [row for row in KINDS[kind] if row[1] not in headwords(split(row[0]))] == []


MEANT = """
    Ne yicez, ona ne dicem = Ne yiyeceğiz , ona ne diyeceğim
    Yicek ama bir şey dicek = Yiyecek ama bir şey diyecek
    Biraz beklicez, o da anlıcak = Biraz bekleyeceğiz , o da anlayacak
    Sen ne diliceksin = Sen ne dileyeceksin
    Gelicem, görücem, bilicem, sürücem = Geleceğim , göreceğim , bileceğim , süreceğim
    Su kulaama ve ayaana geldi = Su kulağıma ve ayağına geldi
    Topu eteene ve bacaama attı = Topu eteğine ve bacağıma attı
    Cemaatin maaşı saatinde yattı = Cemaatin maaşı saatinde yattı
    Metin g ¨ozden ge ¸cirildi = Metin gözden geçirildi
    Yeni bir g ¨or ¨u ¸s ¨one s ¨urmektedir = Yeni bir görüş öne sürmektedir
    Bu ¨ozel bir ¸sey de ˘gil = Bu özel bir şey değil
    Onun i ¸cin ¨u ¸c g ¨un ¸cok ¸calı ¸stı = Onun için üç gün çok çalıştı
    Ali ve ¨Omer T ¨urkiye ¨uzerine konu ¸stu = Ali ve Ömer Türkiye üzerine konuştu"""


@pytest.mark.parametrize("row", MEANT.strip().splitlines())
def test_words_as_meant(nlp, row):
    typed, meant = row.strip().split(" = ")
    sentences = split_sentences(nlp.make_doc(typed))
    assert [word for sentence in sentences for word in sentence.words] == meant.split()
