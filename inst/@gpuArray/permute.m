## gpuArray method.  See the help of permute.

function y = permute (a, order)
  order = gather (order);
  y = __gpu__ ("permute", a, order);
  if (issparse (a))
    y = sparse (y);
  endif
endfunction
