## -*- texinfo -*-
## @deftypefn  {} {[@var{B}, @var{I}] =} mink (@var{A}, @var{k})
## @deftypefnx {} {[@var{B}, @var{I}] =} mink (@var{A}, @var{k}, @var{dim})
## @deftypefnx {} {[@var{B}, @var{I}] =} mink (@dots{}, "ComparisonMethod", @var{method})
## Find the @var{k} smallest elements of each line, in ascending order.
##
## The lines run along @var{dim}, by default the first dimension whose size is not 1, and give
## all their elements if they have fewer than @var{k}.  @var{I} has the positions.  Equal
## elements keep their order, and NaN comes last.  @var{method} is @qcode{"real"} for real and
## then imaginary parts, @qcode{"abs"} for modulus and then angle, or @qcode{"auto"} (default),
## which is the second for complex numbers.  The results are of class @code{gpuArray} if
## @var{A} is.
##
## @example
## [distances, nearest] = mink (gpuArray.rand (1000, 50), 5);
## @end example
## @seealso{maxk, gpu_argsort_rows, sort}
## @end deftypefn

function [B, I] = mink (varargin)
  __gpu_count_arguments__ ("mink", nargin, 2, 5);
  [B, I] = extremes ("mink", varargin{:});
endfunction

%!assert (nthargout (1:2, @mink, [3 NaN 1 3], 3), {[1 3 3], [3 1 4]})
%!assert (mink ([-3 2 -2 1], 3, "ComparisonMethod", "abs"), [1 2 -2])

%!error <K must be an integer of at least 0> mink (1:3, 1.5)
%!error <DIM must be an integer of at least 1> mink (1:3, 1, 0)
%!error <A must be numeric or logical \(it is cell\)> mink ({1}, 1)
