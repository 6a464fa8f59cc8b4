## -*- texinfo -*-
## @deftypefn  {} {@var{Y} =} gpu_inv3x3 (@var{X})
## @deftypefnx {} {[@var{Y}, @var{rc}] =} gpu_inv3x3 (@var{X})
## Invert every page of the 3-by-3-by-@dots{} array @var{X}, such as the
## Jacobians of a tetrahedral mesh.
##
## This is @code{pageinv} with a check of the page size; see there for @var{rc}
## and for singular pages.
##
## @example
## J = rand (3, 3, 1000) + 3 * full (eye (3));
## [Jinv, rc] = gpu_inv3x3 (J);
## degenerate = find (rc < 1e-12);
## @end example
## @seealso{pageinv, gpu_inv4x4}
## @end deftypefn

function varargout = gpu_inv3x3 (varargin)
  [varargout{1:max (nargout, 1)}] = __gpu__ ("gpu_inv3x3", varargin{:});
endfunction

%!demo
%! ## A million pages, and how far each product is from the identity.
%! X = gpuArray.rand (3, 3, 1e6) + 3 * gpuArray.eye (3);
%! seconds = gputimeit (@() gpu_inv3x3 (X))
%! deviation = gather (max (abs (pagemtimes (X, gpu_inv3x3 (X)) - eye (3))(:)))

%!assert (gpu_inv3x3 ([1 1 1; 0 0 3; 1 2 2]), [2 0 -1; -1 -1/3 1; 0 1/3 0], 2 * eps)
%!test
%! [Y, rc] = gpu_inv3x3 (gpuArray (single (diag ([1 2 4]))));
%! assert (gather (Y), single (full (diag ([1 0.5 0.25]))));
%! assert (gather (rc), single (0.25));

%!error <gpu_inv3x3: the pages of X must be 3x3 \(X is 2x2x5\)> gpu_inv3x3 (ones (2, 2, 5))
%!error <X must be single or double \(it is int8\)> gpu_inv3x3 (ones (3, "int8"))
%!error <takes 1 argument \(got 0\)> gpu_inv3x3 ()
%!error <at most 2 outputs> [a, b, c] = gpu_inv3x3 (eye (3))
