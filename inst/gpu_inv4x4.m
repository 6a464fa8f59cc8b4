## -*- texinfo -*-
## @deftypefn  {} {@var{Y} =} gpu_inv4x4 (@var{X})
## @deftypefnx {} {[@var{Y}, @var{rc}] =} gpu_inv4x4 (@var{X})
## Invert every page of the 4-by-4-by-@dots{} array @var{X}, such as a stack of
## homogeneous transforms.
##
## This is @code{pageinv} with a check of the page size; see there for @var{rc}
## and for singular pages.
##
## @example
## T = repmat (full (eye (4)), 1, 1, 100);
## T(1:3,4,:) = rand (3, 1, 100);
## back = gpu_inv4x4 (T);
## @end example
## @seealso{pageinv, gpu_inv3x3}
## @end deftypefn

function varargout = gpu_inv4x4 (varargin)
  [varargout{1:max (nargout, 1)}] = __gpu__ ("gpu_inv4x4", varargin{:});
endfunction

%!assert (gpu_inv4x4 ([eye(3), [1; 2; 3]; 0 0 0 1]), [eye(3), [-1; -2; -3]; 0 0 0 1])

%!error <the pages of X must be 4x4 \(X is 3x3\)> gpu_inv4x4 (ones (3))
%!error <X must be numeric or logical \(it is cell\)> gpu_inv4x4 (cell (4))
