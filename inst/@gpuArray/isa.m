## As in MATLAB, a gpuArray is "numeric", "float" or "integer" as its elements are,
## but of no class other than "gpuArray".

function tf = isa (a, names)
  tf = strcmp (names, "gpuArray");
  if (! all (tf(:)))
    tf |= ((strcmp (names, "numeric") & isnumeric (a)) | (strcmp (names, "float") & isfloat (a))
           | (strcmp (names, "integer") & isinteger (a)));
  endif
endfunction
