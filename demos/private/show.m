## Draw an array as an image, or say what it holds where Octave cannot draw.

function show (values, caption)
  if (can_draw ())
    imagesc (values);
    axis ("image", "off");
    title (caption);
  else
    printf ("%s: %dx%d values from %g to %g\n", caption, size (values), min (values(:)), max (values(:)));
  endif
endfunction
