// The WGSL runner: Dawn, into a float target.
import { drawAndRead, openDevice } from './dawn.mjs';
import { beginJob, refuseShader, reportMissing, saveDraw } from './job.mjs';

const job = beginJob();
const device = await import('webgpu').then(openDevice).catch(reportMissing);
const format = 'rgba32float';

device.pushErrorScope('validation');
const module = device.createShaderModule({ code: job.source });
const errors = (await module.getCompilationInfo()).messages.filter((message) => message.type === 'error');
if (errors.length) refuseShader(errors.map(({ lineNum, message }) => ({ line: lineNum, text: `error: ${message}` })));
const pipeline = device.createRenderPipeline({
  layout: 'auto',
  vertex: { module, entryPoint: 'sdfref_vertex' },
  fragment: { module, entryPoint: 'sdfref_fragment', targets: [{ format }] },
});
const buffer = device.createBuffer({ size: 1024, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
const group = device.createBindGroup({
  layout: pipeline.getBindGroupLayout(0),
  entries: [{ binding: 0, resource: { buffer } }],
});
const fault = await device.popErrorScope();
if (fault) refuseShader([{ line: 0, text: fault.message }]);

for (const { width, height, uniforms } of job.draws) {
  device.queue.writeBuffer(buffer, 0, new Float32Array(uniforms.sdfref_data));
  const pixels = await drawAndRead(device, { width, height, format, clear: [0, 0, 0, 0] }, (pass) => {
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.draw(3);
  });
  saveDraw(pixels);
}
// Dawn would keep the process alive.
process.exit(0);
