## -*- texinfo -*-
## @deftypefn {} {@var{name} =} classUnderlying (@var{X})
## MATLAB's older name for @code{underlyingType}.
##
## @example
## name = classUnderlying (gpuArray (true));
## @end example
## @seealso{underlyingType}
## @end deftypefn

function name = classUnderlying (varargin)
  __gpu_count_arguments__ ("classUnderlying", nargin, 1);
  name = underlyingType (varargin{:});
endfunction

%!assert (classUnderlying (gpuArray (int16 (1))), "int16")

%!error <takes 1 argument \(got 0\)> classUnderlying ()
