## gpuArray method.  See the help of size_equal.

function tf = size_equal (varargin)
  sizes = cellfun (@size, varargin, "UniformOutput", false);
  tf = isequal (sizes{1}, sizes{:});
endfunction
