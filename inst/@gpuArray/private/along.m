## The subscripts that apply INDEX to dimension DIM of X, and keep the others.

function subscripts = along (x, dim, index)
  subscripts = cell (1, max (ndims (x), dim));
  subscripts(:) = ":";
  subscripts{dim} = index;
endfunction
