"""`python -m dizgebert_spacy` is the `dizgebert` command."""

from ._cli.app import main

if __name__ == "__main__":
    main()
