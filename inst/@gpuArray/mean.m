## gpuArray method.  See the help of mean.

function y = mean (x, varargin)
  known = cellfun ("isnumeric", varargin) | strcmpi (varargin, "all") | strcmpi (varargin, "omitnan");
  if (plainly (x) || ! all (known))
    y = __gpu_on_host__ ("mean", x, varargin{:});
  elseif (any (strcmpi (varargin, "omitnan")))
    y = sum (x, varargin{:}) ./ sum (! isnan (x), varargin{! strcmpi(varargin, "omitnan")});
  else
    y = sum (x, varargin{:});
    y = y ./ (numel (x) / numel (y));
  endif
endfunction
