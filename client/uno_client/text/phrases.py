from uno_client.text.narration import PHRASE_WORDS, PHRASES, phrase_text

__all__ = ["PHRASES", "PHRASE_WORDS", "phrase_text"]
