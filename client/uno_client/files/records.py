from uno_client.play.records import Record, load_records

__all__ = ["Record", "load_records"]
