"""Writes the files of npy.test.ts with NumPy itself. Run it in this folder."""
import numpy as np

table = np.array([[0.5, -1.25, 2], [0.000060975552, 0, 1000]])
for name, dtype in dict(f2='<f2', f4='<f4', f8='<f8', big='>f8').items():
    np.save(name, table.astype(dtype))
np.save('fortran', np.asfortranarray(table.astype('f4')))
for version in 2, 3:
    with open(f'version{version}.npy', 'wb') as file:
        np.lib.format.write_array(file, table, version=(version, 0))
np.save('integers', np.array([2, 0, -1]))
np.save('strings', np.array(['肯定', 'negative', '𠮷']))
np.save('objects', np.array(['a', None], dtype=object))
np.save('cube', np.zeros((2, 2, 2)))
np.savez('several', table)
