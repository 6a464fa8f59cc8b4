## gpuArray method.  See the help of isequal.

function tf = isequal (a, varargin)
  tf = all_equal (false, a, varargin);
endfunction
