## -*- texinfo -*-
## @deftypefn {} {@var{G} =} __gpu_create__ (@var{name}, @dots{})
## Internal function: @code{gpuArray.@var{name} (@dots{})}.
## @end deftypefn

function G = __gpu_create__ (name, varargin)
  if (nargin > 1)
    [varargin{:}] = gather (varargin{:});
  endif
  switch (name)
    case {"zeros", "ones", "Inf", "inf", "NaN", "nan"}
      [dims, type] = size_and_class (name, varargin);
      G = __gpu__ ("gpuArray:filled", dims, builtin (name, type));
    case {"true", "false"}
      G = __gpu__ ("gpuArray:filled", size_and_class (name, varargin), name(1) == "t");
    case {"rand", "randn"}
      [dims, type] = size_and_class (name, varargin);
      G = __gpu__ (name, dims, type);
    case "randi"
      G = random_integers (varargin{:});
    case "eye"
      [dims, type] = size_and_class (name, varargin, 2);
      G = cast (positions (dims(1), 1) == positions (1, dims(2)), type);
    case "speye"
      dims = size_and_class (name, varargin, 2);
      k = positions (min (dims), 1) + 1;
      G = sparse (k, k, 1, dims(1), dims(2));
    case {"sprand", "sprandn"}
      G = random_sparse (name, varargin{:});
    case "colon"
      G = device_range (varargin{:});
    case "linspace"
      __gpu_count_arguments__ (name, nargin - 1, 2, 3);
      G = linspace (gpuArray (varargin{1}), varargin{2:end});
    otherwise
      error ("gpu:invalid-input", "gpuArray: there is no gpuArray.%s", name);
  endswitch
endfunction

function k = positions (m, n)
  k = __gpu__ ("gpuArray:positions", [m, n]);
endfunction

function [dims, type] = size_and_class (name, args, most = Inf)
  type = "double";
  if (! isempty (args) && ischar (args{end}))
    type = args{end};
    args(end) = [];
  endif
  if (! all (cellfun ("isreal", args) & ! cellfun ("ischar", args))
      || (numel (args) > 1 && any (cellfun ("numel", args) != 1)))
    error ("gpu:invalid-input", "%s: the size must be one vector or several scalars", name);
  endif
  dims = max ([cellfun(@(n) double (n(:)'), args, "UniformOutput", false){:}], 0);
  if (numel (dims) < 2)
    dims = [dims, isempty(args)](1) * [1, 1];
  elseif (numel (dims) > most)
    error ("gpu:invalid-input", "%s: the size must have two dimensions (got %d)", name, numel (dims));
  endif
endfunction

function G = random_integers (bounds = [], varargin)
  [dims, type] = size_and_class ("randi", varargin);
  bounds = [1, double(bounds(:)')](max (end - 1, 1):end);
  if (numel (bounds) != 2 || any (bounds != fix (bounds)) || bounds(1) > bounds(2)
      || any (cast (bounds, type) != bounds) || diff (bounds) >= 2^52)
    error ("gpu:invalid-input", "randi: the bounds must be ascending integers that %s holds", type);
  endif
  G = cast (bounds(1) + floor (__gpu__ ("rand", dims, "double") * (diff (bounds) + 1)), type);
endfunction

## Octave decides the count and the last element, without forming the range.
function G = device_range (varargin)
  __gpu_count_arguments__ ("colon", nargin, 2, 3);
  range = colon (varargin{:});
  if (numel (range) < 2 || ! isa (range, "double"))
    G = gpuArray (range);
  else
    step = merge (nargin == 3, double (varargin{2}), 1);
    G = feval (merge (step > 0, "min", "max"), range(1) + positions (1, numel (range)) * step, range(end));
  endif
endfunction

function S = random_sparse (name, m, n, density)
  __gpu_count_arguments__ (name, nargin - 1, 1 + 2 * (nargin > 2));
  if (nargin == 2)
    pattern = sparse (gpuArray (m));
  elseif (! (isscalar (m) && isscalar (n) && isindex ([m, n] + 1) && isscalar (density)
             && density >= 0 && density <= 1))
    error ("gpu:invalid-input", "%s: M and N must be counts, and the density between 0 and 1", name);
  elseif (density > 0.5)
    pattern = sparse (! full (random_pattern (m, n, m * n - round (density * m * n))));
  else
    pattern = random_pattern (m, n, round (density * m * n));
  endif
  [i, j] = find (pattern);
  S = sparse (i, j, __gpu__ (name(3:end), size (i), "double"), rows (pattern), columns (pattern));
endfunction

## Places are drawn until COUNT of them are distinct.
function pattern = random_pattern (m, n, count)
  pattern = logical (sparse (gpuArray (m), n));
  while ((missing = count - nnz (pattern)) > 0)
    pattern |= sparse (random_integers (m, missing, 1), random_integers (n, missing, 1), true, m, n);
  endwhile
endfunction
