## Whether this Octave can show a figure.

function tf = can_draw ()
  tf = ! isempty (available_graphics_toolkits ()) && have_window_system ();
endfunction
