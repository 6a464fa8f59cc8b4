## Whether the dense factorisations take A.

function tf = is_plain_matrix (a)
  tf = isobject (a) && isfloat (a) && ismatrix (a) && ! issparse (a) && ! isempty (a);
endfunction
