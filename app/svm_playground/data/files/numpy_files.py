"""NumPy's .npy and .npz. A pickle can run any code as it loads, so none is loaded."""

import io

import numpy as np

from svm_playground.data.files.named_arrays import Array, table_of
from svm_playground.data.files.table import Table, refusal


def read_numpy(content: bytes) -> Table:
    try:
        loaded = np.load(io.BytesIO(content), allow_pickle=False)
        arrays: dict[str, Array] = {"array": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
    except ValueError as error:
        if "allow_pickle" not in str(error):
            raise
        raise refusal(
            "holds pickled objects, which are not safe to open. "
            "Save arrays of numbers or text, as in np.savez(file, X=X.astype(float), y=y.astype(str))."
        ) from None
    variables: dict[str, Array] = {}
    for name, array in arrays.items():
        fields = array.dtype.names
        variables |= {field: array[field] for field in fields} if fields else {name: array}
    return table_of(variables)
