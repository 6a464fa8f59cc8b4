## The seconds that one call of the host function F takes, and its outputs.

function [seconds, varargout] = time_once (f)
  start = tic ();
  [varargout{1:max (nargout - 1, 1)}] = f ();
  seconds = toc (start);
endfunction
