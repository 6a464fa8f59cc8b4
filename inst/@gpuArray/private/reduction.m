## sum, prod, any and all.  DIM may be a number, a vector or "all".

function y = reduction (name, x, varargin)
  ## Reading the options can keep the host as busy as a large sum (X, DIM) keeps the device.
  if (nargin == 3 && strcmp (name, "sum") && isscalar (varargin{1})
      && strcmp (class (varargin{1}), "double") && ! isempty (x))
    y = __gpu__ (name, x, varargin{:});
    return;
  endif

  dims = {};
  for option = varargin
    word = gather (option{1});
    if (isnumeric (word) || strcmpi (word, "all"))
      dims = {word};
    elseif (strcmpi (word, "omitnan"))
      x = merge (isnan (x), cast (strcmp (name, "prod"), underlyingType (x)), x);
    elseif (any (strcmpi (word, {"double", "extra"})))
      x = double (x);
    elseif (! (any (strcmpi (word, {"default", "includenan"}))
               || (strcmpi (word, "native") && isfloat (x))))
      y = __gpu_on_host__ (name, x, varargin{:});
      return;
    endif
  endfor

  if (! isempty (dims) && ischar (dims{1}) && (issparse (x) || isempty (x)))
    y = reduction (name, at (x, ":"), 1);
  elseif (! isempty (dims) && isnumeric (dims{1}) && numel (dims{1}) > 1)
    y = x;
    for dim = dims{1}(:)'
      y = reduction (name, y, dim);
    endfor
  elseif (isempty (x) || (issparse (x) && name(1) == "p"))
    y = __gpu_on_host__ (name, x, dims{:});
  elseif (name(1) != "a")
    y = __gpu__ (name, x, dims{:});
  else
    ## To Octave's any, NaN is not true; to its all, NaN is not false.
    truth = x;
    if (name(2) == "n" && isfloat (x) && ! any (NaN))
      truth = (abs (x) > 0);
    elseif (! islogical (x))
      truth = (x != 0);
    endif
    if (issparse (x))
      count = __gpu__ ("sum", truth, dims{:});
      y = (count >= merge (name(2) == "n", 1, numel (x) / numel (count)));
    else
      y = __gpu__ (name, truth, dims{:});
    endif
  endif
endfunction
