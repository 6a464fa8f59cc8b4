## gpuArray method.  See the help of merge.

function y = merge (mask, a, b)
  if (! isobject (mask) && isscalar (mask))
    y = {b, a}{1 + logical(mask)};
  else
    y = __gpu__ ("merge", mask, a, b);
  endif
endfunction
