"""The request, the reply and the function of each operation. `svm_playground.api.table` lists them."""
