## gpuArray method.  See the help of conv.

function c = conv (a, b, shape = "full")
  if (! (isvector (a) && isvector (b)) || isempty (a) || isempty (b))
    c = __gpu_on_host__ ("conv", a, b, shape);
    return;
  endif
  c = convn (vec (a), vec (b), shape);
  if (isrow (merge (strcmpi (shape, "full") && numel (b) >= numel (a), b, a)))
    c = c.';
  endif
endfunction
