## -*- texinfo -*-
## @deftypefn  {} {@var{Y} =} pageinv (@var{X})
## @deftypefnx {} {[@var{Y}, @var{rc}] =} pageinv (@var{X})
## Invert every square page @code{@var{X}(:,:,@dots{})}, by LU with partial
## pivoting.
##
## @var{rc} is 1-by-1-by-@dots{} and holds the reciprocal of each page's
## condition number in the 1-norm.  A singular page gives @code{Inf} throughout
## and @var{rc} 0, and a page with a NaN gives NaN; neither warns or affects
## another page.  The results are of class @code{gpuArray} if @var{X} is.
##
## @example
## [Y, rc] = pageinv (cat (3, [2 0; 0 4], [1 1; 1 1]));
## @end example
## @seealso{gpu_inv3x3, gpu_inv4x4, inv}
## @end deftypefn

function varargout = pageinv (varargin)
  [varargout{1:max (nargout, 1)}] = __gpu__ ("pageinv", varargin{:});
endfunction

%!test
%! [Y, rc] = pageinv (cat (3, [2 0; 0 4], [1 1; 1 1]));
%! assert (Y, cat (3, [0.5 0; 0 0.25], Inf (2)));
%! assert (rc, cat (3, 0.5, 0));
%!assert (pageinv (magic (5)), inv (magic (5)), 4 * eps)

%!error <the pages of X must be square \(X is 2x3\)> pageinv (ones (2, 3))
