## gpuArray method.  See the help of postpad.

function y = postpad (x, n, filler = 0, dim = [])
  dim = dimension ("postpad", x, dim);
  dims = size (x, 1:max (ndims (x), dim));
  [n, dims(dim)] = deal (gather (n), gather (n) - dims(dim));
  if (dims(dim) <= 0)
    y = at (x, along (x, dim, 1:n){:});
  else
    y = cat (dim, x, repmat (gpuArray (filler), dims));
  endif
endfunction
