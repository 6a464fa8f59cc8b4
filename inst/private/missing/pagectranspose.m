## -*- texinfo -*-
## @deftypefn {} {@var{Y} =} pagectranspose (@var{X})
## Transpose and conjugate each page of @var{X}.  Later releases of Octave have this
## themselves.
##
## @example
## Y = pagectranspose (1i * ones (2, 3, 4));
## @end example
## @seealso{pagetranspose, pagemtimes}
## @end deftypefn

function Y = pagectranspose (X, varargin)
  __gpu_count_arguments__ ("pagectranspose", nargin, 1);
  Y = pagetranspose (X);
  if (iscomplex (Y))
    Y = conj (Y);
  endif
endfunction

%!assert (pagectranspose (cat (3, [1i 2], [3 4])), cat (3, [-1i; 2], [3; 4]))

%!error <Invalid call> pagectranspose ()
