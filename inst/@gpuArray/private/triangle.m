## tril and triu.

function y = triangle (name, a, k = 0, varargin)
  k = gather (k);
  if (! ismatrix (a) || ! isempty (varargin) || ! (isnumeric (k) && isscalar (k)) || plainly (a))
    y = __gpu_on_host__ (name, a, k, varargin{:});
    return;
  endif
  keep = merge (name(4) == "l", @le, @ge);
  if (issparse (a))
    [i, j, v] = entries (a);
    y = sparse (i, j, merge (keep (j - i, k), v, false), rows (a), columns (a));
  else
    y = merge (keep (counting (1, columns (a)) - counting (rows (a), 1), k), a, false);
  endif
endfunction
