## Write the rows of the gpuArray A for the peers, as three files whose common stem is
## returned.

function stem = write_csr (folder, A)
  stem = tempname (folder);
  [indices, lines, values] = find (A.');
  write_array ([stem ".offsets"], [0; cumsum(accumarray (lines, 1, [rows(A), 1]))], "int32");
  write_array ([stem ".indices"], indices - 1, "int32");
  write_array ([stem ".values"], values);
endfunction
