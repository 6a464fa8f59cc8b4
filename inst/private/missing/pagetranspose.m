## -*- texinfo -*-
## @deftypefn {} {@var{Y} =} pagetranspose (@var{X})
## Transpose each page of @var{X}.  Later releases of Octave have this themselves.
##
## @example
## Y = pagetranspose (ones (2, 3, 4));
## @end example
## @seealso{pagectranspose, pagemtimes}
## @end deftypefn

function Y = pagetranspose (X, varargin)
  __gpu_count_arguments__ ("pagetranspose", nargin, 1);
  Y = permute (X, [2, 1, 3:ndims(X)]);
endfunction

%!assert (pagetranspose (cat (3, [1i 2], [3 4])), cat (3, [1i; 2], [3; 4]))

%!error <Invalid call> pagetranspose ()
