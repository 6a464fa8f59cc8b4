## -*- texinfo -*-
## @deftypefn  {} {@var{y} =} gpu_spmv (@var{A}, @var{x})
## @deftypefnx {} {@var{y} =} gpu_spmv (@var{A}, @var{x}, @var{name}, @var{value}, @dots{})
## Compute @code{alpha * op (@var{A}) * @var{x} + beta * @var{y0}} for a sparse
## @var{A} and one or more full columns @var{x}.
##
## The options @qcode{"trans"}, @qcode{"alpha"}, @qcode{"beta"} and @qcode{"y"}
## are those of @code{gpu_gemm}.  An entry that @var{A} does not store adds
## nothing, even where @var{x} is NaN or Inf.  If @var{x} is single, so is the
## product.
##
## A host matrix is uploaded and converted in every call, which costs far more
## than the product.  Make it a @code{gpuArray} to use it more than once.
##
## @example
## A = gpuArray (sprand (1000, 1000, 0.01));
## x = gpuArray (rand (1000, 1));
## residual = gpu_spmv (A, x, "alpha", -1, "y", ones (1000, 1));
## @end example
## @seealso{gpu_gemm, gpu_pcg}
## @end deftypefn

function varargout = gpu_spmv (varargin)
  [varargout{1:max (nargout, 1)}] = __gpu__ ("gpu_spmv", varargin{:});
endfunction

%!demo
%! ## The largest eigenvalue of a Laplacian, which is just under 8, by the power method.
%! A = gpuArray (gallery ("poisson", 100));
%! x = gpuArray.randn (rows (A), 1);
%! for k = 1:500
%!   x = gpu_spmv (A, x / norm (x));
%! endfor
%! largest = gather (norm (x))

%!assert (gpu_spmv (sparse ([2 1; 0 3]), [1; 1]), [3; 3])
%!assert (gpu_spmv (sparse ([2 1; 0 3]), [1; 1], "trans", "t", "beta", 2, "y", [1; 1]), [4; 6])

%!error <A must be sparse> gpu_spmv (ones (2), [1; 1])
%!error <nonconformant arguments \(op1 is 2x2, op2 is 1x1\)> gpu_spmv (speye (2), 1)
%!error <takes at least 2 arguments \(got 1\)> gpu_spmv (speye (2))
