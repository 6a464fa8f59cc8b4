## Richardson-Lucy deconvolution of a blurred N-by-N chequerboard, with FFTs.
## PLACE is @gpuArray, or @double to run on the host.

function estimate = deconvolution (place = @gpuArray, n = 256, steps = 50)
  k = place (0:n-1);

  near = min (k, n - k);
  spread = exp (-(near' .^ 2 + near .^ 2) / 8);
  response = fft2 (spread / sum (spread(:)));
  blur = @(image, response) real (ifft2 (fft2 (image) .* response));
  estimate = seen = blur (1 + mod (floor (k' / 16) + floor (k / 16), 2), response);
  for step = 1:steps
    estimate = estimate .* blur (seen ./ blur (estimate, response), conj (response));
  endfor
  if (nargout == 0)
    show ([seen, estimate], "Blurred, and restored");
    clear estimate;
  endif
endfunction
