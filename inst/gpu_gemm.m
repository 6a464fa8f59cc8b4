## -*- texinfo -*-
## @deftypefn  {} {@var{C} =} gpu_gemm (@var{A}, @var{B})
## @deftypefnx {} {@var{C} =} gpu_gemm (@var{A}, @var{B}, @var{name}, @var{value}, @dots{})
## Compute @code{alpha * op (@var{A}) * op (@var{B}) + beta * @var{C0}}.
##
## Either factor may be sparse.  Transposes and range sub-matrices of a
## @code{gpuArray} are multiplied where they lie, without a copy.  @var{C} is a
## @code{gpuArray} if any argument is.  The options are:
##
## @table @asis
## @item @qcode{"transa"}, @qcode{"transb"}
## @qcode{"n"} (default), @qcode{"t"} to transpose the factor, or @qcode{"c"} to
## transpose and conjugate it.
##
## @item @qcode{"alpha"}
## A scalar, by default 1.
##
## @item @qcode{"c"}
## @var{C0}, of the size of the product.
##
## @item @qcode{"beta"}
## A scalar, by default 1 if @var{C0} is given.  With 0, the values of @var{C0}
## are not read.
## @end table
##
## @example
## X = gpuArray (rand (500, 20));
## gram = gpu_gemm (X, X, "transa", "t", "alpha", 1 / 500);
## @end example
## @seealso{gpu_spmv, mtimes}
## @end deftypefn

function varargout = gpu_gemm (varargin)
  [varargout{1:max (nargout, 1)}] = __gpu__ ("gpu_gemm", varargin{:});
endfunction

%!demo
%! ## A rank-100 update, C - A * A', and its speed.
%! [A, C] = deal (gpuArray.rand (1000, 100), gpuArray.rand (1000));
%! update = @() gpu_gemm (A, A, "transb", "t", "alpha", -1, "c", C);
%! gigaflops = 2 * 1000^2 * 100 / gputimeit (update) / 1e9

%!assert (gpu_gemm ([1 2; 3 4], [1; 1]), [3; 7])
%!assert (gpu_gemm ([1 2; 3 4], [1; 1], "TransA", "t", "alpha", 2, "c", [1; 1]), [9; 13])

%!error <nonconformant arguments \(op1 is 2x3, op2 is 2x3\)> gpu_gemm (ones (2, 3), ones (2, 3))
%!error <must be "n", "t" or "c" \(got "x"\)> gpu_gemm (1, 1, "transa", "x")
%!error <name must be .* \(got "gamma"\)> gpu_gemm (1, 1, "gamma", 1)
%!error <the option "alpha" has no value> gpu_gemm (1, 1, "alpha")
%!error <alpha must be a scalar \(it is 1x2\)> gpu_gemm (1, 1, "alpha", [1 2])
%!error <beta is not 0, but C0 is not given> gpu_gemm (1, 1, "beta", 2)
%!error <product's size \(1x1, not 2x2\)> gpu_gemm (1, 1, "c", ones (2))
%!error <B must be single or double \(it is uint8\)> gpu_gemm (1, uint8 (1))
