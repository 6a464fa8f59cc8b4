## gpuArray method.  See the help of isequaln.

function tf = isequaln (a, varargin)
  tf = all_equal (true, a, varargin);
endfunction
