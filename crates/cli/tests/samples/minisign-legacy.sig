untrusted comment: signature from minisign secret key
RWSHMqtroP5WEIQlNgcnQIeK4PQJxWet9QpeT+P4+/DNNvlJ0OS9fo9+gPPFLrTg9U0+7/minDNEqw47c5JTa3Q/N4yIQuDn/AQ=
trusted comment: timestamp:1798611596	file:message.bin
0KiDkwSFbYxvO37cvWTRFeEEMiNiTRGPMwTKJ5jom70Y7Z4/faXMvXtbw/YL8oz6NdyiUNz8sZLoXam2kifqAw==
