## gpuArray method.  See the help of unique.

function [y, first, group] = unique (x, varargin)
  by_rows = any (strcmp (varargin, "rows"));
  if (is_for_octave (x) || issparse (x) || isscalar (x) || (by_rows && ! ismatrix (x))
      || ! iscellstr (varargin) || (nargin > 1 && ! all (ismember (varargin, {"rows", "first", "last", "sorted"}))))
    [results{1:max (nargout, 1)}] = __gpu_on_host__ ("unique", x, varargin{:});
    [y, first, group] = [results, {[], []}]{1:3};
    return;
  endif
  if (by_rows)
    [y, order] = sortrows (x);
  elseif (nargout > 1)
    [y, order] = sort (vec (x));
  else
    y = sort (vec (x));
  endif
  n = rows (y);
  changes = any (y(2:n,:) != y(1:n-1,:), 2);
  ends = vertcat (changes, true);
  if (nargout > 1)
    ends = find (ends);
    ## Releases of Octave differ in which of equal elements they name, and in the shape of the lists.
    [~, sample] = unique ([1, 1, 2], varargin{! strcmp(varargin, "rows")});
    if (sample(1) == 1)
      first = order(vertcat (1, min (ends(1:end-1,1) + 1, n)),1);
    else
      first = order(ends,1);
    endif
    group = order;
    if (nargout > 2)
      group(order) = cumsum (vertcat (true, changes));
    endif
  endif
  y = y(ends,:);
  if (isrow (x) && ! by_rows)
    y = y.';
    if (nargout > 1 && isrow (sample))
      [first, group] = deal (first.', group.');
    endif
  endif
endfunction
