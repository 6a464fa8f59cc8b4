## gpuArray method.  See the help of diff.

function y = diff (x, order = 1, dim = [])
  order = gather (order);
  if (isempty (order))
    order = 1;
  endif
  along_dim = dimension ("diff", x, dim);
  n = size (x, along_dim);
  if (plainly (x) || ! (isscalar (order) && isindex (order, max (n - 1, 1)) && n > 1))
    y = __gpu_on_host__ ("diff", x, order, {dim}{! isempty(dim)});
    return;
  endif
  y = x;
  for last = n:-1:n-order+1
    y = at (y, along (y, along_dim, 2:last){:}) - at (y, along (y, along_dim, 1:last-1){:});
  endfor
endfunction
