from dizgebert_spacy._encoder.network import Network
from dizgebert_spacy._training.narrowing import narrow_encoder

SENTENCES = [["karar", "verdi", "."], ["göz", "mü", "yumdu", "?"]] * 50


def test_narrowing_keeps_the_lowest_layers_and_nearly_their_output(toy_bert, tmp_path):
    whole = Network.from_pretrained(str(toy_bert), layers=1, normalize=True)
    width = whole.config["intermediate_size"] // 2
    narrow_encoder(toy_bert, SENTENCES, tmp_path, layers=1, width=width)
    narrow = Network.from_pretrained(str(tmp_path), layers=None, normalize=True)
    assert (narrow.config["num_hidden_layers"], narrow.config["intermediate_size"]) == (1, width)
    wanted = whole(SENTENCES).states
    error = (narrow(SENTENCES).states - wanted).abs().max()
    whole.module.encoder.layer[0].output.dense.weight.data[:, width:] = 0
    assert error < 0.8 * (whole(SENTENCES).states - wanted).abs().max()
