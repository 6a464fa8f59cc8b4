## One of the arguments, at random.

function choice = pick (varargin)
  choice = varargin{1 + floor(rand () * nargin)};
endfunction
