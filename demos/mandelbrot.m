## For how many steps each point of an N-by-N grid stays bounded.
## PLACE is @gpuArray, or @double to run on the host.

function count = mandelbrot (place = @gpuArray, n = 1000, steps = 200)
  k = place (0:n-1) / (n - 1);

  start = (3 * k - 2.25) + 1i * (3 * k' - 1.5);
  z = start;
  count = 0;
  for step = 1:steps
    z = z .* z + start;
    count = count + (abs (z) <= 2);
  endfor
  if (nargout == 0)
    show (log1p (count), "The Mandelbrot set");
    clear count;
  endif
endfunction
