"""The `dizgebert` command. Its modules import spaCy only inside commands, so --help is quick."""
