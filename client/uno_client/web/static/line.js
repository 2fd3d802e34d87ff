// The line to the door, and what the browser keeps so that it can come back.
