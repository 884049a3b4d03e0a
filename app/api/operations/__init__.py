"""What each operation takes, does and gives. `app.api.table` lists them."""
