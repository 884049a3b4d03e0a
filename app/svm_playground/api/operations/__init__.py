"""What each operation takes, does and gives. `svm_playground.api.table` lists them."""
