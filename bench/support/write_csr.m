## Write the rows of A.' for the peers, as three files whose common stem is returned.

function stem = write_csr (folder, A)
  stem = tempname (folder);
  [indices, ~, values] = find (A);
  write_array ([stem ".offsets"], [0, cumsum(full (sum (A != 0, 1)))], "int32");
  write_array ([stem ".indices"], indices - 1, "int32");
  write_array ([stem ".values"], values);
endfunction
