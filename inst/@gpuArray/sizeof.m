## gpuArray method.  See the help of sizeof.

function bytes = sizeof (a)
  element = sizeof (cast (0, underlyingType (a))) * (1 + iscomplex (a));
  if (issparse (a))
    bytes = nzmax (a) * (element + 8) + 8 * (columns (a) + 1);
  else
    bytes = numel (a) * element;
  endif
endfunction
