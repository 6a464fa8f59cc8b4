## List the properties of the device.

function names = fieldnames (device)
  names = fieldnames (__gpu__ ("properties"));
endfunction
