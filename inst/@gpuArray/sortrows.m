## gpuArray method.  See the help of sortrows.

function [sorted, order] = sortrows (a, keys = 1:columns (a))
  keys = gather (keys);
  if (plainly (a) || issparse (a) || ! ismatrix (a) || ! isnumeric (keys))
    [sorted, order] = __gpu_on_host__ ("sortrows", a, keys);
    return;
  endif
  order = counting (rows (a), 1);
  for key = fliplr (keys(:)')
    [~, step] = sort (at (a, order, abs (key)), 1, merge (key > 0, "ascend", "descend"));
    order = at (order, step);
  endfor
  sorted = at (a, order, ":");
endfunction
