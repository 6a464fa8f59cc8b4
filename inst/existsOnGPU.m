## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} existsOnGPU (@var{G})
## Return true if the data of the @code{gpuArray} @var{G} is still on the device.
##
## Resetting or selecting a device ends the life of every array.
##
## @example
## tf = existsOnGPU (gpuArray (1:3));
## @end example
## @seealso{gpuDevice, isgpuarray}
## @end deftypefn

function tf = existsOnGPU (varargin)
  tf = __gpu__ ("existsOnGPU", varargin{:});
endfunction

%!assert (existsOnGPU (gpuArray (1:3)))

%!error <must be a gpuArray \(it is double\)> existsOnGPU (1)
