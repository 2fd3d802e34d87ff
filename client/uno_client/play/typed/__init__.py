"""Typed commands, for plain mode and QQ: from what was read to a request or an answer."""
