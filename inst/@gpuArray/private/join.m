## cat, horzcat and vertcat.

function y = join (name, dim, varargin)
  if (! all (cellfun ("isnumeric", varargin) | cellfun ("islogical", varargin)))
    [varargin{:}] = gather (varargin{:});
    y = feval (name, {dim}{strcmp (name, "cat")}, varargin{:});
  elseif (any (cellfun (@issparse, varargin)))
    y = join_sparse (name, dim, varargin);
  else
    y = __gpu__ (name, dim, varargin{:});
  endif
endfunction

function y = join_sparse (name, dim, parts)
  if (dim > 2 || any (cellfun ("ndims", parts) > 2))
    error ("gpu:invalid-input", "%s: a sparse matrix has two dimensions", name);
  endif
  [m, n] = __gpu__ (name, dim, parts{:});
  triplets = cell (3, numel (parts));
  start = 0;
  for k = 1:numel (parts)
    [triplets{:,k}] = entries (parts{k});
    triplets{dim,k} += start;
    start += size (parts{k}, dim) * ! isempty (parts{k});
  endfor
  y = sparse (vertcat (triplets{1,:}), vertcat (triplets{2,:}), vertcat (triplets{3,:}), m, n);
endfunction
