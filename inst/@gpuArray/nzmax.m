## gpuArray method.  See the help of nzmax.

function n = nzmax (a)
  if (issparse (a))
    n = max (nnz (a), 1);
  else
    n = numel (a);
  endif
endfunction
