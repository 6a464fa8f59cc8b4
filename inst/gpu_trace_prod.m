## -*- texinfo -*-
## @deftypefn  {} {@var{t} =} gpu_trace_prod (@var{A}, @var{B})
## @deftypefnx {} {@var{t} =} gpu_trace_prod (@var{A}, @var{B}, "transb", @var{op})
## Compute @code{trace (@var{A} * op (@var{B}))} without forming the product.
##
## Either matrix may be sparse, and then only its stored entries count.  @var{op}
## is @qcode{"n"} (default), @qcode{"t"} or @qcode{"c"}, as in @code{gpu_gemm}.
## @var{t} is a full scalar, and a @code{gpuArray} if either matrix is.
##
## @example
## log_p = log (rand (4, 3));
## loss = -gpu_trace_prod (log_p, gpu_onehot ([2 1 3 2], 3), "transb", "t");
## @end example
## @seealso{gpu_gemm, trace}
## @end deftypefn

function t = gpu_trace_prod (A, B, name = "transb", op = [], varargin)
  __gpu_count_arguments__ ("gpu_trace_prod", nargin, merge (nargin > 2, 4, 2), 4);
  if (! strcmpi (name, "transb") || ! (isempty (op) || any (strcmpi (op, {"n", "t", "c"}))))
    error ("gpu:invalid-input", "gpu_trace_prod: the only option is \"transb\", with \"n\", \"t\" or \"c\"");
  endif
  for X = {A, B}
    if (! ((isfloat (X{1}) || islogical (X{1})) && ismatrix (X{1})))
      error ("gpu:invalid-input", "gpu_trace_prod: A and B must be single or double matrices (got %d-D %s)",
             ndims (X{1}), underlyingType (X{1}));
    endif
  endfor
  on_device = isgpuarray (A) || isgpuarray (B);
  [A, B] = deal (gpuArray (A), gpuArray (B));
  if (strcmpi (op, "c"))
    B = conj (B);
  elseif (! strcmpi (op, "t"))
    B = B.';
  endif
  if (! size_equal (A, B))
    error ("gpu:size-mismatch", "gpu_trace_prod: A is %dx%d, so op (B) must be %dx%d (it is %dx%d)",
           size (A), fliplr (size (A)), fliplr (size (B)));
  endif

  if (issparse (B))
    [A, B] = deal (B, A);
  endif
  if (issparse (B))
    terms = nonzeros (A .* B);
  elseif (issparse (A))
    [i, j, v] = find (A);
    terms = v(:) .* B(i + (j - 1) * rows (B))(:);
  else
    terms = A .* B;
  endif
  t = sum (terms(:));
  if (! on_device)
    t = gather (t);
  endif
endfunction

%!assert (gpu_trace_prod ([1 2; 3 4], [5 6; 7 8]), 69)
%!assert (gpu_trace_prod ([1 NaN], sparse ([2i 0]), "transb", "c"), -2i)

%!error <A is 2x3, so op \(B\) must be 3x2 \(it is 2x3\)> gpu_trace_prod (ones (2, 3), ones (2, 3))
%!error <the only option is "transb"> gpu_trace_prod (1, 1, "transa", "t")
%!error <single or double matrices \(got 2-D cell\)> gpu_trace_prod ({}, 1)
