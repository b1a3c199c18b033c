import { Canvas } from '@react-three/fiber';
import { fit, limits, type Vec3, type View } from 'plumbcam';
import { ViewControls } from 'plumbcam/react';
import { StrictMode, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

const constraints = [limits({ maxDistance: 25, minElevation: 0.05 })];
const balls = Array.from({ length: 12 }, (_, i): Vec3 => [3 * Math.cos(i / 1.91), 0.6, 3 * Math.sin(i / 1.91)]);
const label = { role: 'application', ariaLabel: 'A ring of balls. The arrow keys turn it, and + and − zoom.' };

function App() {
  const view = useRef<View>(null);
  const [chosen, setChosen] = useState<Vec3>();

  function choose(center: Vec3) {
    setChosen(center);
    void view.current!.setPose(fit(view.current!, { center, radius: 1.5 }));
  }

  return (
    <Canvas
      frameloop="demand"
      camera={{ position: [0, 6, 9], rotation: [-0.6, 0, 0], fov: 45 }}
      onCreated={({ gl }) => Object.assign(gl.domElement, label)}
    >
      <ViewControls ref={view} constraints={constraints} makeDefault />
      <hemisphereLight args={['#ffffff', '#70757f', 1.8]} />
      <directionalLight position={[2, 4, 3]} intensity={1.6} />
      <mesh position-y={-0.1}>
        <cylinderGeometry args={[4.2, 4.2, 0.2, 64]} />
        <meshStandardMaterial color="#9fb4cc" />
      </mesh>
      {balls.map((center, i) => (
        <mesh key={i} position={center} onClick={(event) => (event.stopPropagation(), choose(center))}>
          <sphereGeometry args={[0.6]} />
          <meshStandardMaterial color={center === chosen ? 'white' : `hsl(${30 * i}, 65%, 50%)`} roughness={0.4} />
        </mesh>
      ))}
    </Canvas>
  );
}

createRoot(document.querySelector('.stage')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
