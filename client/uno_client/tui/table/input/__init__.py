"""From keys and clicks to the cursor and the controls."""
