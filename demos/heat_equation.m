## Heat spreading into an N-by-N plate from its left edge, by explicit steps.
## PLACE is @gpuArray, or @double to run on the host.

function u = heat_equation (place = @gpuArray, n = 200, steps = 2000)
  u = zeros (n, "like", place (0));

  u(:,1) = 1;
  [in, before, after] = deal (2:n-1, 1:n-2, 3:n);
  for step = 1:steps
    u(in,in) = u(in,in) + 0.2 * (u(before,in) + u(after,in) + u(in,before) + u(in,after) - 4 * u(in,in));
  endfor
  if (nargout == 0)
    show (u, "Temperature");
    clear u;
  endif
endfunction
