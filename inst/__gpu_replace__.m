## -*- texinfo -*-
## @deftypefn {} {@var{A} =} __gpu_replace__ (@var{A}, @var{removes}, @var{value}, @dots{})
## Internal function: the assignments to a gpuArray that cannot be done in place,
## which are deletions and those to a sparse matrix.
## @end deftypefn

function A = __gpu_replace__ (A, removes, value, varargin)
  chosen = find (! strcmp (varargin, ":"));
  linear = isscalar (varargin);
  if (! removes || isempty (A) || ! isscalar (chosen) || ! (linear || numel (varargin) == ndims (A)))
    A = __gpu_on_host__ (@on_host, A, removes, value, varargin{:});
    return;
  endif
  extent = merge (linear, numel (A), size (A, chosen));
  doomed = gpuArray.colon (1, extent)(varargin{chosen});
  if (! isempty (doomed))
    varargin{chosen} = gpuArray.true (1, extent);
    varargin{chosen}(doomed) = false;
    if (linear && ! iscolumn (A))
      A = reshape (A, 1, []);
    endif
    A = A(merge (linear && isscalar (A), {":"}, {}){:}, varargin{:});
  endif
endfunction

function A = on_host (A, removes, value, varargin)
  if (removes)
    A(varargin{:}) = [];
  else
    A(varargin{:}) = value;
  endif
endfunction
