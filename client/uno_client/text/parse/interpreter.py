from uno_client.play.typed.interpreter import Interpreter
from uno_client.text.parse.commands import MOVES

__all__ = ["MOVES", "Interpreter"]
